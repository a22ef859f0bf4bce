TYPES = {"real": "float", "accreal": "double", "ureal": "unsigned"}
