group: data
effect:
  en: >-
    `unique_key` is set under a strategy that never reads it, such as `insert_overwrite`, `append`, or `microbatch` on BigQuery.
    Nothing keeps keys unique: under an overwrite, a row that moves to another partition leaves its old copy behind.
  ja: >-
    `insert_overwrite`、`append`、BigQuery の `microbatch` などは `unique_key` を参照しないため、キーの一意性は保たれません。上書きでは、別のパーティションに移った行の古いコピーが残ります。
remedy:
  en: >-
    Use `merge` if rows must be replaced by key. Otherwise the key can go, unless another target reads it.
  ja: >-
    キーで行を置き換える必要があれば `merge` を使い、なければキーは削除できます。ただし、ほかのターゲットが使っている場合は残してください。
limits:
  en: >-
    It is a warning if the needs say that rows move. A key that holds the partition column or is made from it is not reported,
    nor is one that your own Jinja reads from the config.
  ja: >-
    要件で行が移動するとされていれば警告になります。パーティション列を含むキーやその列から作ったキー、自分の Jinja が config から読んでいるキーは報告しません。
