"""What A Celtic Yarn, Osbox and Tri na Coillte share."""
