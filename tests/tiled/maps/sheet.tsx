<?xml version="1.0" encoding="UTF-8"?>
<tileset name="sheet" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="8" columns="4">
 <image source="sheet.png" trans="ff00ff" width="40" height="20"/>
 <tile id="1" type="ramp">
  <properties><property name="grip" type="float" value="0.25"/></properties>
  <objectgroup><object id="1" x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup>
 </tile>
 <tile id="7">
  <animation><frame tileid="2" duration="100"/><frame tileid="3" duration="250"/></animation>
 </tile>
</tileset>
