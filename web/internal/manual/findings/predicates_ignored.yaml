group: data
effect:
  en: >-
    This strategy does not read `incremental_predicates`, so they limit neither what is replaced nor what is scanned. With
    `predicates` set too, dbt reads only that.
  ja: >-
    この戦略は `incremental_predicates` を参照しないため、置き換える範囲もスキャンする範囲も制限されません。`predicates` も設定されている場合、dbt はそちらだけを読みます。
remedy:
  en: >-
    Remove the key that is ignored, as the fix does, or use a strategy that reads it.
  ja: >-
    無視される設定を削除する（自動修正できます）か、述語を参照する戦略を使ってください。
