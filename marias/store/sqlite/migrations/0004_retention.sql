-- Finds the histories that list a deal, when that deal is deleted.
CREATE INDEX deals_players ON players_deals (serial);
