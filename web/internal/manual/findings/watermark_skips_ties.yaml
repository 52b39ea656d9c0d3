group: data
effect:
  en: >-
    A `>` watermark or an anti-join on a coarse value, such as a date, leaves out the rows that tie with the newest one. Once
    one row of a day is loaded, the rest of that day is never selected.
  ja: >-
    日付のような粗い値に `>` を使うウォーターマークやアンチ結合は、最新の値と等しい行を除外します。ある日の行を 1 行でも読み込むと、その日の残りの行は選択されません。
remedy:
  en: >-
    Use `>=` with a key or an overwrite, use a finer column, or leave out the day that is still going on.
  ja: >-
    キーか上書きと組み合わせて `>=` を使うか、より細かい列を使うか、まだ終わっていない日を除外してください。
limits:
  en: >-
    It is not reported beside an `OR` that looks back, or after a pre-hook that deletes the newest rows.
  ja: >-
    さかのぼる `OR` がある場合や、pre-hook が最新の行を削除する場合は報告しません。
