-- CreateTable
CREATE TABLE "GameAbsence" (
    "game" TEXT NOT NULL,
    "rulesVersion" INTEGER NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "endedAt" TIMESTAMP(3),

    CONSTRAINT "GameAbsence_pkey" PRIMARY KEY ("game","rulesVersion","startedAt")
);
