<?xml version="1.0" encoding="utf-8"?>
<!-- The indexes are left out: they are rebuilt from the games and puzzles. -->
<full-backup-content>
    <include domain="file" path="games" />
    <include domain="file" path="notes" />
    <include domain="file" path="progress" />
    <include domain="file" path="settings.json" />
    <!-- Over 25 MB, the cloud takes nothing at all, and one import can be larger than that. -->
    <include domain="file" path="imported" requireFlags="deviceToDeviceTransfer" />
    <include domain="file" path="puzzles" requireFlags="deviceToDeviceTransfer" />
</full-backup-content>
