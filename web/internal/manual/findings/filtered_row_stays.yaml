group: data
effect:
  en: >-
    A row that stops passing the model's own `WHERE`, as when it is flagged as deleted, is not selected again. Nothing replaces
    it by key, so its old version stays.
  ja: >-
    削除フラグが立つなどしてモデルの `WHERE` を満たさなくなった行は、選択されなくなります。キーで置き換えられることもないため、古い内容のまま残ります。
remedy:
  en: >-
    Load the column and filter downstream, or delete such rows in a post-hook.
  ja: >-
    列をそのまま読み込んで下流で絞り込むか、post-hook で該当する行を削除してください。
limits:
  en: >-
    It is reported for a column named like a state, or where the filter is on a time of change, and not where a hook deletes.
  ja: >-
    状態を表す名前の列の場合か、更新時刻で絞り込んでいる場合に報告します。フックで削除している場合は報告しません。
