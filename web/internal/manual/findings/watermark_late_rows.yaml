group: data
effect:
  en: >-
    A row that arrives after a newer one was loaded lies behind the watermark, and is never selected.
  ja: >-
    より新しい行が読み込まれた後に届いた行は、ウォーターマークより古いため選択されません。
remedy:
  en: >-
    Look back from the watermark, with a key or an overwrite, or filter on the time of arrival.
  ja: >-
    キーか上書きと組み合わせてウォーターマークからさかのぼるか、到着時刻で絞り込んでください。
limits:
  en: >-
    With a lookback, it is reported only if `late_days` is longer.
    It is not reported for a watermark on the time of arrival, beside an `OR` that looks back, or after a pre-hook that deletes the newest rows.
  ja: >-
    さかのぼりがある場合は、`late_days` のほうが長いときだけ報告します。到着時刻のウォーターマーク、さかのぼる `OR` がある場合、pre-hook が最新の行を削除する場合は報告しません。
