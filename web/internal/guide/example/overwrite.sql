{{ config(
    materialized='incremental',
    incremental_strategy='insert_overwrite',
    partition_by={
      'field': 'ordered_on',
      'data_type': 'date'
    }
) }}

select order_id, status, ordered_on
from {{ ref('stg_orders') }}
{% if is_incremental() %}
where updated_on >= current_date - 1
{% endif %}
