<tileset name="sheet" tilewidth="16" tileheight="16" tilecount="10" columns="5">
 <image source="tiles.png" width="80" height="32"/>
 <tile id="2"><objectgroup><object x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
</tileset>
