<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="24" tileheight="24" tilecount="8" columns="4">
 <image source="../sheet.png" width="96" height="48"/>
 <tile id="0">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="0" y="24">
    <polygon points="0,0 24,-24 24,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="Platform"/>
 <tile id="3" type="Coin">
  <properties>
   <property name="value" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="4" type="Water">
  <animation>
   <frame tileid="4" duration="50"/>
   <frame tileid="5" duration="100"/>
  </animation>
 </tile>
</tileset>
