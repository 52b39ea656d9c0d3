group: fails
effect:
  en: >-
    `unique_key` is an expression, or several names with commas in one string, and the statement puts a table's alias before it.
    Every incremental run fails.
  ja: >-
    `unique_key` が式か、カンマ区切りの 1 つの文字列になっています。dbt はその前にテーブルの別名を付けるため、差分実行はすべて失敗します。
remedy:
  en: >-
    List the columns, as the fix does, or select the expression as a column and name that.
  ja: >-
    自動修正のように列をリストで指定するか、式を列として SELECT してその名前を指定してください。
limits:
  en: >-
    A delete that puts the key in brackets takes either form, and is not reported.
  ja: >-
    キーを括弧に入れる DELETE はどちらの形も受け付けるため、報告しません。
