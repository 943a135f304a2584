package log { name: "xiom.log"; version: >=1; }
