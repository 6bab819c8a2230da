"""Links as QR codes."""

import io

import segno


def qr_svg(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()


def qr_data_uri(link: str) -> str:
    return segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)
