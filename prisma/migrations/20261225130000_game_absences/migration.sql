-- CreateTable
CREATE TABLE "GameAbsence" (
    "game" TEXT NOT NULL,
    "rulesVersion" INTEGER NOT NULL,
    "startedAt" DATETIME NOT NULL,
    "endedAt" DATETIME,

    PRIMARY KEY ("game", "rulesVersion", "startedAt")
);
