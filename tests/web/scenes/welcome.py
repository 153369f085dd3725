from web.scenes import scene


@scene
def welcome(site, visit):
    return visit(is_first=True), [".first-games a"]
