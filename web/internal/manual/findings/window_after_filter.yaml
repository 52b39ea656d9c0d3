group: rows
effect:
  en: "A window function runs after the filter has removed earlier rows of its window. `lag()` finds nothing, running totals and numbers start again, and a key's first row is replaced by a later one. What looks ahead, as `lead()` or a partition's total does, goes stale in old rows even where the filter comes after it."
  ja: "フィルターがウィンドウ内の過去の行を除いた後で、ウィンドウ関数が計算されます。`lag()` は値を見つけられず、累計や連番は最初から数え直しになり、キーの最初の行は後の行で置き換わります。`lead()` やパーティション全体の合計のように後の行に依存する値は、フィルターが後にあっても、過去の行で古いまま残ります。"
remedy:
  en: "Select every row of the windows that changed. One that only looks back can be worked out in a CTE, with the filter outside."
  ja: "変更のあったウィンドウの全行を選択してください。過去の行だけを見るウィンドウなら、CTE で計算してからその外側で絞り込む方法もあります。"
limits:
  en: "It is not reported for the newest row of each key, nor for `lag()` or a bounded frame over a lookback that an outer filter trims. Whether that lookback is long enough is not judged."
  ja: "キーごとの最新行を選ぶ場合と、さかのぼって読んだ行を外側のフィルターで除く `lag()` や範囲の限られたフレームでは報告しません。さかのぼる期間が十分かどうかは判定しません。"
