group: data
effect:
  en: >-
    A dynamic overwrite of a table with `require_partition_filter` is
    [reported](https://github.com/dbt-labs/dbt-adapters/issues/600) to fail when the model selects nothing. The same script runs
    for each batch of a microbatch model.
  ja: >-
    `require_partition_filter` のあるテーブルの動的な上書きは、モデルが 1 行も選択しないと失敗すると[報告されています](https://github.com/dbt-labs/dbt-adapters/issues/600)。microbatch では、同じスクリプトがバッチごとに実行されます。
remedy:
  en: >-
    Use a static list or partition copies, or drop the requirement.
  ja: >-
    静的な一覧かパーティションのコピーを使うか、この設定を外してください。
