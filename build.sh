#!/usr/bin/env bash
# Builds, serves, packs, tests and lints increlab. Written for bash 3.2, which macOS ships.
set -euo pipefail
cd "$(dirname "$0")"

golangci_version=2.12.2
actionlint_version=1.7.12
# With the same flag on builds, tests and linters, each package is compiled once.
export GOFLAGS="${GOFLAGS:-} -trimpath"
PATH="$PATH:$PWD/web/node_modules/.bin:$PWD/.cache/tools/bin"

usage() {
  cat <<'END'
Usage: ./build.sh [COMMAND]

  (none)         build dist/site, dist/increlab and dist/js
  site [FOLDER]  build the site alone (default dist/site); INCRELAB_SITE_URL says where it will be served
  serve [PORT]   build the site and serve it on loopback (default 8080)
  dist           build, and pack the release's three files into dist
  test           build, then run the Go, Node and browser tests
  lint           run the linters and the type checker
  bench [NAME]   measure what docs/performance.md lists, or the benchmarks that match NAME;
                 with INCRELAB_BASELINE=/another/site, pair loading and keystrokes with that site's
  fuzz [TIME]    fuzz each parser for TIME (default 3m)
END
}

fail() {
  echo "build.sh: $*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

prepare() {
  have go || fail "Go is not on PATH. Install Go 1.26 or later: https://go.dev/dl/"
  { have node && have npm; } || fail "Node or npm is not on PATH. Install Node 20 or later: https://nodejs.org/"
  [ "$(node -p 'parseInt(process.versions.node)')" -ge 20 ] || fail "Node $(node -v) is too old. Install Node 20 or later."
  local installed=web/node_modules/.installed-lock.json
  if ! cmp -s web/package-lock.json "$installed"; then
    (cd web && npm ci --include=dev --no-audit --no-fund --loglevel=error) || fail "npm could not install the packages in web/package.json."
    cp web/package-lock.json "$installed"
  fi
}

build_site() { go run ./web/cmd/buildsite "$@"; }

build_all() {
  go build -o dist/increlab ./core/cmd/increlab
  build_site -out dist/site -js dist/js -notices dist
}

pack() {
  local name stage=.cache/stage
  name=increlab-$(node -p 'require("./wasm/js/package.json").version')
  rm -rf "$stage" dist/increlab-*gz
  mkdir -p "$stage/$name"
  cp -R dist/increlab dist/site dist/THIRD-PARTY-NOTICES.txt "$stage/$name"
  tar -czf "dist/$name-$(go env GOOS)-$(go env GOARCH).tar.gz" -C "$stage" "$name"
  tar -czf "dist/$name-site.tar.gz" -C dist site
  (cd dist && npm pack ./js --loglevel=error >/dev/null)
  ls dist/increlab-*gz
}

# Installs a Debian package where that needs no password.
install_package() {
  have apt-get || return 1
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  [ "$(id -u)" -eq 0 ] || apt=(sudo -n "${apt[@]}")
  "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

have_any() {
  for program in "$@"; do have "$program" && return; done
  return 1
}

need_chromium() {
  have_any "${INCRELAB_CHROMIUM:-chromium}" chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" ||
    install_package chromium fonts-noto-cjk ||
    fail "The browser tests need Chromium or Chrome. Put it on PATH, or name it in INCRELAB_CHROMIUM."
}

# Debian keeps the server's programs off PATH.
have_postgres() { have_any "${INCRELAB_POSTGRES:+$INCRELAB_POSTGRES/}initdb" /usr/lib/postgresql/*/bin/initdb; }

# Tests that run rows need cgo, so they are not among these.
test_in_wasm() {
  build_site -test ./core ./core/scenario ./core/worker -rapid.checks=5
  build_site -test ./core/internal/stress -run Shapes
}

test_scripts() {
  rm -rf .cache/tests
  # duckdb-wasm's bundle for Node is CommonJS, and needs the two names that the banner defines.
  esbuild wasm/js/*.test.js web/glue/*.test.js web/glue/duckdb/*.test.js --bundle --platform=node --format=esm \
    --banner:js='import { createRequire } from "node:module"; const require = createRequire(import.meta.url), __dirname = "";' \
    --log-level=warning --outdir=.cache/tests '--entry-names=[name]' --out-extension:.js=.mjs
  node --test .cache/tests/*.mjs
}

run_tests() {
  need_chromium
  local left_out='^$'
  if ! have_any "${INCRELAB_FIREFOX:-firefox-esr}" firefox && ! install_package firefox-esr; then
    echo "build.sh: Firefox is not on PATH or in INCRELAB_FIREFOX, so its one test is left out." >&2
    left_out="$left_out|Firefox"
  fi
  if ! { have WebKitWebDriver && have Xvfb; } && ! install_package webkit2gtk-driver xvfb; then
    echo "build.sh: WebKitWebDriver and Xvfb (Linux only) are not both on PATH, so WebKit's one test is left out." >&2
    left_out="$left_out|WebKit"
  fi
  if ! have mkdocs && ! install_package mkdocs; then
    echo "build.sh: mkdocs is not on PATH, so the one test of embeds in a real docs site is left out." >&2
    left_out="$left_out|MkDocs"
  fi
  if ! have_postgres; then
    echo "build.sh: PostgreSQL's initdb is not on PATH or in INCRELAB_POSTGRES, so the one test against a real server is left out." >&2
    left_out="$left_out|RealPostgres"
  fi
  build_all
  pack
  # The browser keeps one core busy, so the other tests run beside it. The linters include vet.
  nice ./build.sh test-without-browser "$left_out" >.cache/test.log 2>&1 &
  local others=$! status=0
  # Go's test cache cannot see all that the browser reads.
  go test -vet=off -count=1 -timeout 20m -skip "$left_out" ./web/... || status=1
  wait "$others" || status=1
  cat .cache/test.log
  return "$status"
}

# Installs a linter that is written in Go into .cache/tools, given its name, its version and its Go package.
install_linter() {
  PATH="$PWD/.cache/tools/bin:$PATH"
  [ -x ".cache/tools/bin/$1" ] && return
  local verb=create
  [ -d .cache/tools/conda-meta ] && verb=install
  have micromamba && micromamba "$verb" -qy -p "$PWD/.cache/tools" -c conda-forge "$1=$2" && return
  GOBIN="$PWD/.cache/tools/bin" go install "$3@v$2" || fail "$1 $2 could not be installed."
}

# Prints the workflow that docs/ci.md gives to users.
documented_workflow() { sed -n '/^name: /,/^```/p' docs/ci.md | sed '$d'; }

run_linters() {
  have shellcheck || install_package shellcheck || fail "shellcheck is not on PATH. Install it with apt-get or brew."
  # Only v2 has the fmt command; some builds do not know their own version.
  golangci-lint fmt --help >/dev/null 2>&1 || install_linter golangci-lint "$golangci_version" github.com/golangci/golangci-lint/v2/cmd/golangci-lint
  have actionlint || install_linter actionlint "$actionlint_version" github.com/rhysd/actionlint/cmd/actionlint
  # Cached results name the files of the checkout that made them, so no two checkouts may share a cache.
  export GOLANGCI_LINT_CACHE="$PWD/.cache/golangci-lint"
  local status=0
  golangci-lint run ./... || status=1
  GOOS=js GOARCH=wasm golangci-lint run --build-tags increlab_site ./wasm/... ./web/cmd/page/... ./web/internal/ui/... || status=1
  biome ci web/glue wasm/js || status=1
  shellcheck build.sh .ci/run || status=1
  actionlint .github/workflows/*.yml || status=1
  documented_workflow | actionlint -stdin-filename docs/ci.md - || status=1
  tsc -p web || status=1
  tsc -p web/glue/service-worker || status=1
  return "$status"
}

run_benchmarks() {
  need_chromium
  build_site -out dist/site
  go test -v -run 'Size' -bench "$1" -timeout 1h ./web/internal/benchmark
}

run_fuzzers() {
  for target in Jinja SQL Link CSV Scenario Model; do
    go test -run '^$' -fuzz "^Fuzz$target\$" -fuzztime "$1" ./core/internal/stress
  done
}

case "${1:-all}" in
  all) prepare; build_all ;;
  site) prepare; build_site -out "${2:-dist/site}" ;;
  serve) prepare; build_site -out dist/site -serve "${2:-8080}" ;;
  dist) prepare; build_all; pack ;;
  test) prepare; run_tests ;;
  test-without-browser) go test -vet=off -timeout 20m -skip "${2:-^$}" ./core/...; test_in_wasm; test_scripts ;; # A part of test, after its build.
  lint) prepare; run_linters ;;
  bench) prepare; run_benchmarks "${2:-.}" ;;
  fuzz) run_fuzzers "${2:-3m}" ;;
  help | -h | --help) usage ;;
  *) usage >&2; exit 2 ;;
esac
