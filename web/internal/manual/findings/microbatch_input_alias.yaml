group: fails
effect:
  en: >-
    On Postgres, dbt gives an alias to the subquery through which a batch reads an input.
    The model's own alias makes two, so every batch fails.
  ja: >-
    Postgres では、バッチが入力を読むサブクエリに dbt が別名を付けます。モデル側でも別名を付けると 2 つになり、すべてのバッチが失敗します。
remedy:
  en: >-
    Read the input in a CTE or a subquery, as the fix does, and give that the alias.
  ja: >-
    入力を CTE か、自動修正のようにサブクエリで読み、そちらに別名を付けてください。
