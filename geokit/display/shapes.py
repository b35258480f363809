from geokit.scene import Part as Part
