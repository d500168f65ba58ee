-- Skeletons now look characters up before they are normalised. The server fills these in again when it starts.
-- Those of names in plain ASCII are the same as before.
UPDATE "Player" SET "skeleton" = NULL WHERE octet_length("name") > char_length("name");
