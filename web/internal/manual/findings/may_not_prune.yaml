group: cost
effect:
  en: >-
    The filter is in a [form](cost.md#which-filters-prune) that does not prune, or is not known to, so the whole table may be
    billed. dbt's own such forms are `datetime_trunc`, an integer range's `MOD` and microbatch's cast.
  ja: >-
    フィルターがプルーニングされない形か、されると確認できない形のため、テーブル全体が課金される可能性があります。dbt が生成する SQL では、`datetime_trunc`、整数範囲の `MOD`、microbatch のキャストが該当します。
remedy:
  en: >-
    Compare the column itself, outside any `OR` with another column, and check the bytes billed for a real run. Partition copies
    avoid dbt's filter.
  ja: >-
    ほかの列との `OR` の外で列そのものを比較し、実際の実行で課金バイト数を確認してください。パーティションのコピーなら、dbt のフィルターは使われません。
limits:
  en: >-
    A filter is not reported if its input is known to be neither partitioned nor clustered by the column.
  ja: >-
    入力がその列でパーティション分割もクラスタリングもされていないと分かっているフィルターは報告しません。
