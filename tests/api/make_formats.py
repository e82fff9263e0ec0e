# Writes game/assets/formats with Pillow, so that the readers are tested against another's encoders.
from pathlib import Path

from PIL import Image

folder = Path(__file__).parent / "game/assets/formats"
flag = Image.new("RGB", (8, 4), "red")
flag.paste("blue", (4, 0, 8, 2))
flag.paste("white", (4, 2, 8, 4))
for name in ["flag.gif", "flag.bmp", "flag.tga"]:
    flag.save(folder / name)
flag.save(folder / "runs.tga", rle=True)
flag.save(folder / "flag.webp", lossless=True)
flag.save(folder / "lossy.webp", quality=100)
flag.save(folder / "moving.webp", lossless=True, save_all=True, append_images=[flag.rotate(180)])
Image.new("RGBA", (1, 1), (10, 20, 30, 40)).save(folder / "alpha.webp", lossless=True)

photo = Image.new("RGB", (32, 16), "red")
photo.paste("blue", (16, 0, 32, 16))
exif = Image.Exif()
exif[0x112] = 6  # its left side is the top
photo.save(folder / "turned.jpg", exif=exif, quality=95)
