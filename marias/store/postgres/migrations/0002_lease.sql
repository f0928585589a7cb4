-- Which server may write. lease.py explains it.
CREATE TABLE lease (epoch integer NOT NULL, renewals bigint NOT NULL, held boolean NOT NULL);
INSERT INTO lease VALUES (0, 0, false);

-- The first statement of every transaction in which a server writes. The lock comes before the
-- check, so whoever raises the epoch afterwards finds the transaction in pg_locks.
CREATE FUNCTION require_epoch(own integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared('lease'::regclass::oid::integer, own);
    IF NOT EXISTS (SELECT FROM lease WHERE epoch = own) THEN
        RAISE 'another server has taken over' USING ERRCODE = 'MA001';
    END IF;
END $$;
