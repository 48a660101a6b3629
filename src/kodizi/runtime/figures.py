"""A back end for matplotlib, which alone loads it: `plt.show()` puts figures into the output."""

from base64 import b64encode
from io import BytesIO

from matplotlib import pyplot
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from kodizi.runtime.terminal import show_image


def data_url(figure: Figure) -> str:
    png = BytesIO()
    figure.savefig(png, format="png", metadata={"Software": None})
    return f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        show_image(data_url(self.canvas.figure))

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        for number in pyplot.get_fignums():
            pyplot.figure(number).show()
        pyplot.close("all")  # as when their windows are closed


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
