group: rows
effect:
  en: >-
    The key comes from a random value, the clock or a group's total or newest time, so a row that is selected again never matches and is
    added again. A key that numbers the selected rows starts again in each run, and replaces unrelated rows.
  ja: >-
    キーが乱数、現在時刻、グループの合計や最新の時刻から作られているため、再び選択された行は一致せず、重複して追加されます。選択した行の連番をキーにすると、実行のたびに最初から振り直され、無関係な行を置き換えてしまいます。
remedy:
  en: >-
    Make the key from the row's own columns, for example by hashing them.
  ja: >-
    ハッシュなどを使い、行自体の列からキーを作ってください。
limits:
  en: >-
    A random or timed key is a note where a row may never be selected twice. A snapshot's date in the key is not reported.
  ja: >-
    同じ行が再び選択されるとは限らない場合、乱数や時刻のキーは注記になります。スナップショットの日付を含むキーは報告しません。
