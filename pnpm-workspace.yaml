packages:
  - packages/*
  - blocks/*
  - apps/*
  - bench
  - test/*

# Only tests close a cycle: a block's test runs it in a real flow.
ignoreWorkspaceCycles: true

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

# SQL Server is reached with SQL logins only, so nothing may look for a cloud identity.
overrides:
  tedious>@azure/identity: "-"
  tedious>@azure/keyvault-keys: "-"
  # A native helper for BullMQ's Redis backend, which is not used.
  msgpackr>msgpackr-extract: "-"

# It keeps decimals and zones exact, which the driver has no option for.
patchedDependencies:
  tedious@19.2.2: patches/tedious@19.2.2.patch
