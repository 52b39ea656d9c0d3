group: rows
effect:
  en: >-
    An overwrite replaces each partition that the run touches. If the filter cuts through one, the rows on the other side of the
    cut are lost. A filter of days on monthly partitions does, and so does `ts >= _dbt_max_partition`, which is the newest value
    and not midnight. So does a filter on a time of change or loading, where the partitions go by another. On Spark and Athena,
    batches that are shorter than a partition replace each other's rows in the same way.
  ja: >-
    上書きは、実行で触れたパーティションを丸ごと置き換えます。フィルターがパーティションの途中で切れていると、残りの行は失われます。月単位のパーティションを日単位で絞り込む場合や、`ts >= _dbt_max_partition`（0 時ではなく最新の値です）、パーティションとは別の更新時刻や取り込み時刻で絞り込む場合が該当します。Spark と Athena では、パーティションより短いバッチも同じように互いの行を置き換えます。
remedy:
  en: >-
    Truncate the filter's bound to the start of a partition. To follow changes, find the partitions that changed and select all
    their rows.
  ja: >-
    フィルターの境界をパーティションの先頭に切り捨ててください。変更を追う場合は、変更のあったパーティションを求め、その行をすべて選択します。
limits:
  en: >-
    A filter on any other column is a note, and so is a watermark that leaves out only a partition's first instant. Nothing is said
    of a column with one value in each partition, such as `report_month` or `last_day(day)`. Such columns, and times of change or
    loading, are known by their names.
  ja: >-
    それ以外の列のフィルターと、パーティションの先頭の瞬間だけを除くウォーターマークは注記になります。`report_month` や `last_day(day)` のように、パーティションごとに値が 1 つの列は対象外です。こうした列や更新時刻・取り込み時刻は、列名で判断します。
