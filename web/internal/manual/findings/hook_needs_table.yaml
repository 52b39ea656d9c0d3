group: fails
effect:
  en: >-
    A pre-hook reads or changes the model's own table, which the first run has not made yet.
    That run fails.
  ja: >-
    pre-hook が、初回実行ではまだ存在しないモデル自身のテーブルを読むか変更します。初回実行は失敗します。
remedy:
  en: >-
    Put `{% if is_incremental() %}` inside the hook's string.
    The fix does so for a `DELETE` or a `TRUNCATE`.
  ja: >-
    フックの文字列の中に `{% if is_incremental() %}` を書いてください。`DELETE` と `TRUNCATE` は自動修正できます。
limits:
  en: >-
    A statement with `IF EXISTS`, or in a script that tests or catches, is not reported.
  ja: >-
    `IF EXISTS` 付きの文や、条件分岐・例外処理のあるスクリプト内の文は報告しません。
