"""The store on PostgreSQL. Only `address` can be imported without psycopg."""
