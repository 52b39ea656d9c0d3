«overwrite:incremental_strategy,materialized|merge into {{ target }} »«dest_alias|as DBT_INTERNAL_DEST»
using {{ from }} «source_alias|as DBT_INTERNAL_SOURCE»
«on_false:incremental_strategy|on FALSE»
«not_matched_by_source:incremental_strategy|when not matched by source»
{%- for predicate in predicates %}
  and {{ predicate }}
{%- endfor %}
  «then_delete:incremental_strategy|then delete»
«insert_all:incremental_strategy|when not matched then insert»
  «column_list:on_schema_change|({{ columns }})
values
  ({{ columns }})»{{ end }}
