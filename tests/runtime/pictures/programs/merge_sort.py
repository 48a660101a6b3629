def merge(left, right):
    out, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            out.append(left[i])
            i += 1
        else:
            out.append(right[j])
            j += 1
    return out + left[i:] + right[j:]


def sort(xs):
    if len(xs) < 2:
        return xs
    half = len(xs) // 2
    return merge(sort(xs[:half]), sort(xs[half:]))


print(sort([5, 2, 8, 1, 9, 3]))
