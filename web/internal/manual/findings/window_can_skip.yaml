group: data
effect:
  en: >-
    A window on the clock does not know what was loaded. When two runs are further apart than it is wide, the rows in between
    are never selected.
  ja: >-
    現在時刻を基準にした期間は、何が読み込み済みかを考慮しません。実行の間隔が期間より長くなると、その間の行は選択されません。
remedy:
  en: >-
    Widen the window, start it from the table's newest value, or backfill after an outage.
  ja: >-
    期間を広げるか、テーブルの最新値を起点にするか、停止後にバックフィルしてください。
limits:
  en: >-
    A window of 30 days or more is reported only if `late_days` is longer.
  ja: >-
    30 日以上の期間は、`late_days` のほうが長いときだけ報告します。
