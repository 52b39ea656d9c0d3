group: cost
effect:
  en: >-
    BigQuery prunes partitions by constants. A subquery is not one, so the filter does not lower the bytes billed.
  ja: >-
    BigQuery は定数でパーティションをプルーニングします。サブクエリは定数ではないため、このフィルターでは課金バイト数が減りません。
remedy:
  en: >-
    Add a constant bound on the source's partition column, or fetch the value first with `run_query`.
  ja: >-
    ソースのパーティション列に定数の条件を加えるか、`run_query` で先に値を取得してください。
limits:
  en: >-
    A filter is not reported if its input is known to be neither partitioned nor clustered by the column.
  ja: >-
    入力がその列でパーティション分割もクラスタリングもされていないと分かっているフィルターは報告しません。
