-- One row for each commit, so that it writes one page and not one for each table that moved.
-- `entries` is a JSON list of [table, number, [kind, seat, text]], and `position` counts the
-- characters of all the rows that came before.
CREATE TABLE journal (
    position INTEGER PRIMARY KEY,
    entries TEXT NOT NULL
);

INSERT INTO journal
SELECT 0, json_group_array(json_array(table_id, number, json_array(kind, seat, text))) FROM entries;

DROP TABLE entries;
