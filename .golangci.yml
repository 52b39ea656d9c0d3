version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      # A group of core imports itself and the groups above it. The first rule's packages are leaves, which any may import.
      rules:
        leaves:
          files: ["**/core/messages/**", "**/core/internal/{isotime,lazy,parallel,plainjson}/**", "!$test"]
          list-mode: lax
          deny: &others [{pkg: github.com/increlab/increlab, desc: it comes later in the order of docs/architecture.md}]
          allow:
            - &messages github.com/increlab/increlab/core/messages
            - &isotime github.com/increlab/increlab/core/internal/isotime
            - &lazy github.com/increlab/increlab/core/internal/lazy
            - &parallel github.com/increlab/increlab/core/internal/parallel
            - &plainjson github.com/increlab/increlab/core/internal/plainjson
        diag:
          files: ["**/core/internal/diag/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, &diag github.com/increlab/increlab/core/internal/diag]
        scenario:
          files: ["**/core/scenario/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, &scenario github.com/increlab/increlab/core/scenario]
        sql:
          files: ["**/core/internal/sql/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, &sql github.com/increlab/increlab/core/internal/sql]
        template:
          files: ["**/core/internal/template/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, &template github.com/increlab/increlab/core/internal/template, github.com/increlab/increlab/core/internal/sql/moment]
        dbt:
          files: ["**/core/internal/dbt/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, *sql, *template, &dbt github.com/increlab/increlab/core/internal/dbt]
        warehouse:
          files: ["**/core/internal/warehouse/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, *sql, *template, *dbt, &warehouse github.com/increlab/increlab/core/internal/warehouse]
        analysis:
          files: ["**/core/internal/analysis/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, *sql, *template, *dbt, *warehouse, &analysis github.com/increlab/increlab/core/internal/analysis]
        importer:
          files: ["**/core/internal/importer/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, *sql, *template, *dbt, *warehouse, *analysis, &importer github.com/increlab/increlab/core/internal/importer]
        edit:
          files: ["**/core/internal/edit/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, *sql, *template, *dbt, *warehouse, *analysis, *importer, &edit github.com/increlab/increlab/core/internal/edit]
        panes:
          files: ["**/core/internal/panes/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, *sql, *template, *dbt, *warehouse, *analysis, *importer, *edit, &panes github.com/increlab/increlab/core/internal/panes]
        rows:
          files: ["**/core/internal/rows/**", "!**/dialecttest/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, *sql, *template, *dbt, *warehouse, *analysis, *importer, *edit, *panes, &rows github.com/increlab/increlab/core/internal/rows]
        advice:
          files: ["**/core/internal/advice/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, *sql, *template, *dbt, *warehouse, *analysis, *importer, *edit, *panes, *rows]
        rewrite:
          files: ["**/core/internal/rewrite/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, *sql, *template, *dbt, *warehouse, *analysis, *importer, *edit, *panes, *rows, &advice github.com/increlab/increlab/core/internal/advice, &rewrite github.com/increlab/increlab/core/internal/rewrite]
        present:
          files: ["**/core/present/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, *sql, *template, *dbt, *warehouse, *analysis, *importer, *edit, *panes, *rows, *advice, &present github.com/increlab/increlab/core/present]
        report:
          files: ["**/core/internal/report/**", "!$test"]
          list-mode: lax
          deny: *others
          allow: [*messages, *isotime, *lazy, *parallel, *plainjson, *diag, *scenario, *sql, *template, *dbt, *warehouse, *analysis, *importer, *edit, *panes, *rows, *advice, *rewrite, *present, &report github.com/increlab/increlab/core/internal/report]
    gocognit:
      min-complexity: 30
    misspell:
      # Tests of "did you mean" misspell on purpose, in strings.
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: error-return
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
  exclusions:
    presets:
      - std-error-handling
    paths:
      - node_modules
    rules:
      # Methods that satisfy an interface need no comment of their own outside the public API.
      - path: (^|/)internal/
        linters: [revive]
        text: "exported: exported method"

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
