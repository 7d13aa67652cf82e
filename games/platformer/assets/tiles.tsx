<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="16">
 <image source="tiles.png" width="256" height="64"/>
 <tile id="8">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="24">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="26">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="28">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="32" type="coin">
  <animation>
   <frame tileid="32" duration="300"/>
   <frame tileid="33" duration="100"/>
   <frame tileid="34" duration="100"/>
   <frame tileid="33" duration="100"/>
  </animation>
 </tile>
 <tile id="35" type="bonus">
  <properties>
   <property name="used_tile" type="int" value="37"/>
  </properties>
  <animation>
   <frame tileid="35" duration="500"/>
   <frame tileid="36" duration="250"/>
  </animation>
 </tile>
 <tile id="39" type="one_way"/>
 <tile id="40" type="ladder"/>
 <tile id="41" type="hazard">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="1,10 15,10 15,16 1,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="42" type="enemy">
  <animation>
   <frame tileid="42" duration="160"/>
   <frame tileid="43" duration="160"/>
  </animation>
 </tile>
 <tile id="44" type="start"/>
 <tile id="46" type="goal"/>
 <tile id="48">
  <animation>
   <frame tileid="48" duration="180"/>
   <frame tileid="49" duration="180"/>
   <frame tileid="50" duration="180"/>
   <frame tileid="51" duration="180"/>
  </animation>
 </tile>
 <tile id="52" type="goal">
  <animation>
   <frame tileid="52" duration="140"/>
   <frame tileid="53" duration="140"/>
   <frame tileid="54" duration="140"/>
   <frame tileid="55" duration="140"/>
  </animation>
 </tile>
</tileset>
