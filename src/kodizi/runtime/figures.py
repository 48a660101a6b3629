"""A back end for matplotlib, which alone loads it: `plt.show()` puts figures into the output."""

from base64 import b64encode
from io import BytesIO

from matplotlib import pyplot
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from kodizi.runtime.terminal import show_image


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        png = BytesIO()
        self.canvas.figure.savefig(png, format="png", metadata={"Software": None})
        show_image(f"data:image/png;base64,{b64encode(png.getvalue()).decode()}")

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        for number in pyplot.get_fignums():
            pyplot.figure(number).show()
        pyplot.close("all")  # as when their windows are closed


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
