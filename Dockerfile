ARG NODE_VERSION=22

# The full image has the compilers that better-sqlite3 needs where it finds no prebuilt addon.
FROM node:${NODE_VERSION}-bookworm AS build
WORKDIR /source
COPY . .
# Packing installs the workspace from its lockfile, and builds it.
RUN mkdir /package && npm pack --pack-destination /package
WORKDIR /app
RUN npm install --prefix /app --omit=dev --no-audit --no-fund /package/millrace-*.tgz

FROM node:${NODE_VERSION}-bookworm-slim
# A container's first process ignores signals that it does not handle, so tini takes that place.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends tini \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data /data/home /data/files
COPY --from=build /app/node_modules /app/node_modules
ENV PATH=/app/node_modules/.bin:$PATH \
  NODE_ENV=production \
  MILLRACE_HOST=0.0.0.0 \
  MILLRACE_PORT=4000 \
  MILLRACE_HOME=/data/home \
  MILLRACE_FILES=/data/files
# The user "node", by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 4000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.MILLRACE_PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "millrace"]
CMD ["serve"]
