#!/usr/bin/env bash
# Sets the output `main` to dist/action.js: that of the program $INSTALLED, or else of the action's own copy.
set -euo pipefail

refuse() {
  echo "::error title=fixbook::$1"
  echo "$1" >> "$GITHUB_STEP_SUMMARY"
  exit 2
}

command -v node > /dev/null || refuse 'fixbook needs Node 20.19 or later. Add actions/setup-node before this step.'
real() { node -p 'fs.realpathSync(process.argv[1])' -- "$1"; }

if [ -n "$INSTALLED" ]; then
  program=$(command -v -- "$INSTALLED") || refuse 'The input "fixbook" names no program. Install it first, or leave the input out.'
  home=$(dirname "$(dirname "$(real "$program")")")
else
  home=$(real "$GITHUB_ACTION_PATH")
fi

case "$home/" in "$(real "$GITHUB_WORKSPACE")"/*)
  refuse 'This fixbook is inside the workspace, so the change could replace it. Use the action from its own repository, or name a fixbook that is installed elsewhere.'
esac

if [ ! -f "$home/dist/action.js" ]; then
  [ -z "$INSTALLED" ] || refuse 'The input "fixbook" names a program that has no dist/action.js beside it. Install a newer fixbook with npm, or leave the input out.'
  (cd "$home" && npm ci --ignore-scripts --include=dev --no-audit --no-fund && node scripts/build.js && node action/build.js)
fi
echo "main=$home/dist/action.js" >> "$GITHUB_OUTPUT"
