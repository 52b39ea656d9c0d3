group: fails
effect:
  en: >-
    The config names a key, partition, cluster, event-time or update column that the SELECT does not return.
    The table cannot be created, or every incremental run fails.
    If none of its statements uses a missing `event_time`, a microbatch model downstream fails instead.
  ja: >-
    設定で指定したキー、パーティション、クラスタ、イベント時刻、更新対象の列が SELECT の結果にありません。テーブルを作成できないか、差分実行がすべて失敗します。`event_time` の列がなく、このモデルの SQL がそれを使わない場合は、下流の microbatch モデルが失敗します。
remedy:
  en: >-
    Select the column, or name it as the SELECT does.
  ja: >-
    その列を SELECT に加えるか、SELECT での名前を指定してください。
limits:
  en: >-
    Every column must be known: a `*` over unknown columns or a placeholder among them keeps it quiet.
  ja: >-
    すべての列が分かる場合に限ります。列が不明なテーブルの `*` やプレースホルダーがあれば報告しません。
