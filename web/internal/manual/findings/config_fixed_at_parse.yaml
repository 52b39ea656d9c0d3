group: rows
effect:
  en: >-
    dbt reads `config()` once, while it parses. At that time `is_incremental()` and `execute` are false, no query runs, and
    `this` does not follow `schema` or `alias`. Jinja inside a string is rendered later only in a hook.
  ja: >-
    dbt が `config()` を読むのはパース時の一度だけです。そのとき `is_incremental()` と `execute` は false で、クエリは実行されず、`this` には `schema` や `alias` が反映されていません。文字列内の Jinja が後で展開されるのはフックだけです。
remedy:
  en: >-
    In a hook, put the Jinja inside the string. Elsewhere use constants, vars or plain SQL.
  ja: >-
    フックでは Jinja を文字列の中に書いてください。それ以外では定数、var、通常の SQL を使ってください。
limits:
  en: >-
    Only keys that decide which rows are written are reported.
  ja: >-
    報告するのは、書き込む行に影響する設定だけです。
