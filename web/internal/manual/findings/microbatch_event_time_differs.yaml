group: rows
effect:
  en: >-
    A batch reads its input by that input's `event_time`, and replaces the model's rows by another time. A row whose two times
    fall in different batches is lost or repeated, or wipes out another batch's rows.
  ja: >-
    バッチは入力をその `event_time` で読み取り、モデルの行を別の時刻で置き換えます。2 つの時刻が別のバッチに入る行は、欠落や重複を起こすか、別のバッチの行を消してしまいます。
remedy:
  en: >-
    Make the model's `event_time` and partition column from the input's `event_time`.
  ja: >-
    モデルの `event_time` とパーティション列を、入力の `event_time` から作ってください。
limits:
  en: >-
    It goes by the two names. It is a note where one may be the other's day, as `dt` may, and nothing for a pair such as
    `sent_at` and `sent_date`.
  ja: >-
    2 つの列名で判断します。`dt` のように一方が他方の日付かもしれない場合は注記になり、`sent_at` と `sent_date` のような組は対象外です。
