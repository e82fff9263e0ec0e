<?xml version="1.0" encoding="UTF-8"?>
<tileset name="trees" tilewidth="80" tileheight="96" tilecount="2" columns="2">
 <tileoffset x="-32" y="0"/>
 <image source="../images/trees.png" width="160" height="96"/>
</tileset>
