from bs4 import BeautifulSoup


def soup(page):
    return BeautifulSoup(getattr(page, "text", page), "html.parser")


def texts(page, selector):
    return [" ".join(each.text.split()) for each in soup(page).select(selector)]


def bodies(page):
    return texts(page, "article > .prose")


def errors(page):
    return " ".join(texts(page, ".error"))
