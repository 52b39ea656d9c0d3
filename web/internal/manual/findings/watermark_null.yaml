group: data
effect:
  en: >-
    `max()` of an empty table is NULL, and no row compares as greater than NULL. So an empty table stays empty.
  ja: >-
    空のテーブルの `max()` は NULL で、NULL より大きいと判定される行はありません。そのため、空のテーブルは空のままになります。
remedy:
  en: >-
    Wrap the maximum in `coalesce`, with an early value.
  ja: >-
    最大値を `coalesce` で包み、十分に古い値を指定してください。
limits:
  en: >-
    It is not reported beside an `OR` that lets rows into an empty table.
  ja: >-
    空のテーブルにも行を通す `OR` がある場合は報告しません。
