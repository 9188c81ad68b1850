from iris_desktop.pages.base import Page


class AperturePage(Page):
    pass
