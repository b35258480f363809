"""The widgets. They use only the stock controls of ipywidgets, so there is no browser extension to build."""
