group: rows
effect:
  en: "A window function runs after the filter has removed earlier rows of its window. `lag()` finds nothing, running totals and numbers start again, a key's first row is replaced by a later one, and `lead()` is never filled in for old rows."
  ja: "フィルターがウィンドウ内の過去の行を除いた後で、ウィンドウ関数が計算されます。`lag()` は値を見つけられず、累計や連番は最初から数え直しになり、キーの最初の行は後の行で置き換わり、過去の行の `lead()` は更新されません。"
remedy:
  en: "Work the window out in a CTE and filter outside it, or select every row of the windows that changed."
  ja: "CTE でウィンドウを計算してからその外側で絞り込むか、変更のあったウィンドウの全行を選択してください。"
limits:
  en: "It is not reported for the newest row of each key, nor for `lag()` or a bounded frame over a lookback that an outer filter trims. Whether that lookback is long enough is not judged."
  ja: "キーごとの最新行を選ぶ場合と、さかのぼって読んだ行を外側のフィルターで除く `lag()` や範囲の限られたフレームでは報告しません。さかのぼる期間が十分かどうかは判定しません。"
