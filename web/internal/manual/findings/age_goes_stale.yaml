group: rows
effect:
  en: >-
    A column such as `days_since_order` is worked out from the row and the clock. Rows that the filter leaves out keep the value that
    they were loaded with.
  ja: >-
    `days_since_order` のような列が、行の値と現在時刻から計算されています。フィルターが選択しない行には、読み込んだときの値が残ります。
remedy:
  en: >-
    Store the date, and work the age out in a view.
  ja: >-
    日付を保存し、経過時間はビューで計算してください。
limits:
  en: >-
    Such columns are known by their names. It is not reported for a dated snapshot, or a model with a post-hook.
  ja: >-
    こうした列は列名で判断します。日付付きのスナップショットと、post-hook のあるモデルでは報告しません。
