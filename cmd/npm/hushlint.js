#!/usr/bin/env node
// Starts the binary of this platform, which npm installed as an optional dependency.
"use strict";

const { spawn } = require("node:child_process");

const platform = `${process.platform}-${process.arch}`;
const exitCannotRun = 3;

function fail(cause) {
  console.error(`hushlint: ${cause}`);
  process.exit(exitCannotRun);
}

function binary() {
  try {
    return require.resolve(`hushlint-${platform}/hushlint${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    const offered = `hushlint-${platform}` in require("./package.json").optionalDependencies;
    return fail(offered
      ? `the package hushlint-${platform} is missing; install hushlint again, without --omit=optional`
      : `there is no package for ${platform}; build hushlint with Go instead`);
  }
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
// The binary cleans up after itself, so it must outlive a signal. On Windows the console tells it, and kill would end it at once.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => process.platform === "win32" || child.kill(signal));
}
child.on("error", (error) => fail(error.message));
child.on("exit", (code) => process.exit(code ?? exitCannotRun));
