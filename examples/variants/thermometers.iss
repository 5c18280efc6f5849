# Three thermometers, and digits that differ by 1 across the dot
.Shape~4x4
.Thermo~R1C1~R1C2~R1C3~R1C4
.Thermo~R3C1~R3C2~R3C3
.Thermo~R2C1~R2C2
.WhiteDot~R4C2~R4C3
