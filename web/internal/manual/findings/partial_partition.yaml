group: rows
effect:
  en: >-
    An overwrite replaces each partition that the run touches. If the filter cuts through one, the rows on the other side of the
    cut are lost. A filter of days on monthly partitions does, and so does `ts >= _dbt_max_partition`, which is the newest value
    and not midnight. On Spark and Athena, batches that are shorter than a partition replace each other's rows in the same way.
  ja: >-
    上書きは、実行で触れたパーティションを丸ごと置き換えます。フィルターがパーティションの途中で切れていると、残りの行は失われます。月単位のパーティションを日単位で絞り込む場合や、`ts >= _dbt_max_partition`（0 時ではなく最新の値です）が該当します。Spark と Athena では、パーティションより短いバッチも同じように互いの行を置き換えます。
remedy:
  en: >-
    Truncate the filter's bound to the start of a partition.
  ja: >-
    フィルターの境界をパーティションの先頭に切り捨ててください。
limits:
  en: >-
    A filter on an unrelated column is a note.
  ja: >-
    パーティションと無関係な列のフィルターは注記になります。
