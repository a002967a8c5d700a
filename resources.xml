<?xml version="1.0" encoding="UTF-8"?>
<!-- The files that are built into the program. -->
<gresources>
  <gresource prefix="/">
    <file>migrations/001_campaigns.sql</file>
    <file>rules/scenarios/jaen.json</file>
    <file>rules/scenarios/reserve-armies.json</file>
    <file>rules/scenarios/two-armies.json</file>
  </gresource>
</gresources>
