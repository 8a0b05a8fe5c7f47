# Two servers behind a load balancer, workers, and their PostgreSQL. See docs/machines.md.
name: millrace

x-millrace: &millrace
  build: .
  restart: unless-stopped
  # Longer than the 25 seconds for which a shutdown waits for runs.
  stop_grace_period: 35s
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    MILLRACE_DATABASE_URL: postgres://millrace:${POSTGRES_PASSWORD:?set it in .env, as from openssl rand -hex 32}@postgres/millrace
    MILLRACE_KEY: ${MILLRACE_KEY:?set it in .env, as from openssl rand -base64 32}
    MILLRACE_PUBLIC_URL: ${MILLRACE_PUBLIC_URL:-http://localhost:4000}
    # Only the balancer reaches the servers, from a private address.
    MILLRACE_TRUST_PROXY: uniquelocal
  volumes:
    - files:/data/files

x-server: &server
  <<: *millrace
  command: [serve, --no-runs]

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: millrace
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as from openssl rand -hex 32}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the first start has a passing server that listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=millrace]
      interval: 2s
      retries: 30

  server-1: *server
  server-2: *server

  worker:
    <<: *millrace
    command: [worker]
    deploy:
      replicas: 2
    # The image's check asks a server's port, and a worker has none.
    healthcheck:
      disable: true

  balancer:
    image: caddy:2
    restart: unless-stopped
    depends_on: [server-1, server-2]
    environment:
      LISTEN_HOST: 0.0.0.0
      LISTEN_PORT: 4000
      SERVERS: server-1:4000 server-2:4000
    ports:
      - 127.0.0.1:4000:4000
    volumes:
      - ./docker/Caddyfile:/etc/caddy/Caddyfile:ro

volumes:
  postgres:
  files:
