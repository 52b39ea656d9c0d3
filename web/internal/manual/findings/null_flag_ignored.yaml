group: rows
effect:
  en: >-
    `enable_truthy_nulls_equals_macro` has no effect on a key that is a list, even a list of one: only a merge on a key that is
    a string heeds it. A row with NULL in its key is inserted again on each run that selects it.
  ja: >-
    `enable_truthy_nulls_equals_macro` が効くのは、キーが文字列の merge だけです。リストの場合は、要素が 1 つでも効きません。キーに NULL を含む行は、選択されるたびに挿入されます。
remedy:
  en: >-
    Write a single key as a string, as the fix does. For several columns, select one key that is never NULL.
  ja: >-
    キーが 1 列なら文字列で書いてください（自動修正できます）。複数の列なら、NULL にならない 1 つのキーにまとめてください。
