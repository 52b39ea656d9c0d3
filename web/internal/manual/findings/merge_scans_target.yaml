group: cost
effect:
  en: >-
    With no predicate on the partition column, a keyed merge looks for matches in every partition. `require_partition_filter`
    does not help, as dbt satisfies it with a test that is always true.
  ja: >-
    パーティション列の述語がないと、キー付きの merge はすべてのパーティションから一致する行を探します。`require_partition_filter` は、dbt が常に真の条件で満たすため役に立ちません。
remedy:
  en: >-
    Add `incremental_predicates` that cover every row that can change, or overwrite partitions.
  ja: >-
    変更されうるすべての行を含む `incremental_predicates` を加えるか、パーティションを上書きしてください。
limits:
  en: >-
    It is not reported for a model that selects every row on every run.
  ja: >-
    毎回すべての行を選択するモデルでは報告しません。
